use std::process::ExitCode;

fn main() -> ExitCode {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    planrail_native::run_command(&arguments.collect::<Vec<_>>()).into()
}
