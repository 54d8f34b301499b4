#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    reasm::fuzz::LOGS.run(input);
});
