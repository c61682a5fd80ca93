FROM gcr.io/oss-fuzz-base/base-builder
RUN apt-get update && apt-get install -y cmake make zip pkg-config libglib2.0-dev libxxhash-dev
COPY . $SRC/sharkfuzz
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/sharkfuzz
