//! The programs that start another, for all who need to know what a command really runs.

pub const PACKAGE_MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];

/// Each of these runs the command that follows it, once.
#[rustfmt::skip]
pub const WRAPPERS: &[&[&str]] = &[
    &["env"], &["time"], &["command"], &["xvfb-run"], &["cross-env"], &["npx"], &["bunx"], &["uvx"], &["pnpx"],
    &["uv", "run"], &["poetry", "run"], &["pipenv", "run"], &["pdm", "run"], &["pipx", "run"], &["coverage", "run"],
    &["bundle", "exec"], &["npm", "exec"], &["pnpm", "exec"], &["pnpm", "dlx"], &["yarn", "exec"], &["yarn", "dlx"],
    &["bun", "x"],
];
