//! Times the stages of a player's cycle: `cargo bench --bench stages [RECORDING]…`.

fn main() -> anyhow::Result<()> {
    // Cargo adds `--bench`.
    let arguments = std::env::args_os().skip(1).filter(|argument| argument != "--bench");
    print!("{}", reasm::bench::stages(arguments.map(Into::into).collect())?);
    Ok(())
}
