fn main() -> std::process::ExitCode {
    reasm::run_command_line()
}
