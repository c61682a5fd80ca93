/* The end of a program that runs targets: see problems/target/transcript.c. */
int sf_run_transcribed(void) __asm__("sharkfuzz_transcribe");

int main(void) {
    return sf_run_transcribed();
}
