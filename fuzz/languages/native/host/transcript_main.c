/* The end of a program that runs one target: see problems/target/transcript.c. */
#ifndef SF_TRANSCRIBED
#define SF_TRANSCRIBED ""
#endif

int sf_run_transcribed(const char *name) __asm__("sharkfuzz_transcribe");

int main(void) {
    return sf_run_transcribed(SF_TRANSCRIBED);
}
