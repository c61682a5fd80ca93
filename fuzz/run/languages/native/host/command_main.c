/* The whole of sharkfuzz, with a user's targets in it. */
int sharkfuzz_main(int argc, char **argv);

int main(int argc, char **argv) {
    return sharkfuzz_main(argc, argv);
}
