# Name the OSS-Fuzz base-builder image here, or pass it with --build-arg.
ARG BASE_BUILDER=oss-fuzz-base/base-builder
FROM ${BASE_BUILDER}
RUN apt-get update && apt-get install -y cmake make zip libxxhash-dev
COPY . $SRC/sharkfuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/sharkfuzz
