//! The files whose text is a secret, known by their names.

use super::file_name;

const NAMES: &[&str] = &[
    ".pgpass",
    "pgpass.conf",
    ".my.cnf",
    ".netrc",
    "_netrc",
    ".npmrc",
    ".pypirc",
    ".htpasswd",
    ".git-credentials",
    ".dockercfg",
    ".dev.vars",
    "credentials",
    "credentials.json",
    "credentials.toml",
    "kubeconfig",
    "secrets.json",
    "secrets.yaml",
    "secrets.yml",
    "secrets.toml",
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
];
const ENDINGS: &[&str] =
    &[".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".tfstate", ".tfvars"];
const TEMPLATE_MARKS: &[&str] = &["example", "sample", "template", "dist"];

/// An env file, a store of passwords or a key. A template such as `.env.example` holds no secret.
pub fn is_secret_file(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let is_secret = name.starts_with(".env")
        || NAMES.contains(&name.as_str())
        || ENDINGS.iter().any(|ending| name.ends_with(ending));
    is_secret && !name.split(['.', '-', '_']).any(|part| TEMPLATE_MARKS.contains(&part))
}
