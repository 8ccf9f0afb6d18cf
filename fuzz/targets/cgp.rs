#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    cgtproof_fuzz::cgp(bytes);
    cgtproof_fuzz::tools(bytes);
});
