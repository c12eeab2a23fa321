/// A burst makes many small allocations on several threads, where the system's allocator costs a tenth of the CPU.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    pub_trivia::cli::main()
}
