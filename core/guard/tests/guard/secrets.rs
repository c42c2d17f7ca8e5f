//! A verdict quotes the call, but never a secret in it.

use crate::repository::{ROOT, Repository};
use crate::{approved, bash};

#[test]
fn no_verdict_repeats_a_token_from_the_command() {
    let secret = "a1B2c3D4e5F6".repeat(3);
    let token = format!("ghp_{secret}");
    let commands = [
        format!("./deploy-{token}"),
        format!("./{}/{token}", "x".repeat(140)),
        format!("touch migrations/{token}.sql"),
        format!("touch $HERE/{token}"),
        format!("gcloud secrets {token} delete"),
        format!("wget 'https://example.com/export?access_token={secret}' -O 'export?access_token={secret}'"),
    ];
    for command in commands {
        let judgement = planrail_guard::judge(&bash(&command), &approved(ROOT), &Repository::new().view());
        let words = serde_json::to_string(&judgement.verdict).unwrap();
        assert!(words.contains("[REDACTED]") && !words.contains(&secret[..6]), "{command}: {words}");
    }
}

#[test]
fn a_file_that_is_only_named_like_a_secret_stays_in_the_remedy() {
    for path in ["secrets.json", "config/api_key.py", "token", "password", "config/secret:prod.yml"] {
        let call = bash(&format!("touch {path} other.txt"));
        let verdict = planrail_guard::judge(&call, &approved(ROOT), &Repository::new().view()).verdict;
        assert!(verdict.repair[0].contains(&format!("accept {path} other.txt`")), "{verdict:?}");
        assert!(!verdict.reason.contains("[REDACTED]"), "{verdict:?}");
    }
}
