/// A room's bursts are thousands of small allocations, freed on other threads, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    pub_trivia::cli::main()
}
