fn main() -> std::process::ExitCode {
    pub_trivia::cli::main()
}
