//! Commands that save what they fetch, and those that publish.

use super::{Handlers, within};
use crate::is_listed;
use crate::shell::arguments::Arguments;
use crate::shell::{Ran, Shell, is_known, unknown};

pub(super) const HANDLERS: Handlers = &[("curl", curl), ("wget", wget), ("gh", github), ("docker podman", containers)];

const CURL_OUTPUTS: &str = "-D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --etag-save --libcurl";
const CURL_VALUED: &str = "-o --output --output-dir -D --dump-header -c --cookie-jar --trace --trace-ascii --stderr \
    --etag-save --libcurl -H --header -X --request -d --data --data-raw --data-binary --data-urlencode --json -F --form \
    -u --user -A --user-agent -e --referer -b --cookie -m --max-time --connect-timeout --retry --retry-delay -w \
    --write-out -T --upload-file -x --proxy -K --config -r --range -C --continue-at -E --cert --cacert --key -z --resolve";

/// The name that a download gets from its address.
fn remote_name(address: &str) -> String {
    let place = address.split(['?', '#']).next().unwrap_or_default();
    let path = place.split_once("://").map_or(place, |(_, rest)| rest);
    let name = path.rsplit_once('/').map_or("", |(_, name)| name);
    match name {
        "" if is_known(address) => "index.html".into(),
        _ if name.is_empty() || !is_known(name) => unknown(),
        _ => name.into(),
    }
}

fn curl(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, CURL_VALUED);
    let folder = arguments.value("--output-dir").unwrap_or_default();
    if arguments.has("-K --config") {
        shell.simulation.opaque("`curl` takes options from a file");
    }
    arguments.values(CURL_OUTPUTS).into_iter().filter(|file| *file != "-").for_each(|file| shell.write(file));
    arguments
        .values("-o --output")
        .into_iter()
        .filter(|file| *file != "-")
        .for_each(|file| shell.write(&within(folder, file)));
    for address in arguments.operands.iter().filter(|_| arguments.has("-O --remote-name --remote-name-all")) {
        let name = if arguments.has("-J --remote-header-name") { unknown() } else { remote_name(address) };
        shell.write(&within(folder, &name));
    }
    None
}

fn wget(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let valued = "-O --output-document -o --output-file -a --append-output -P --directory-prefix -i --input-file -t \
                  --tries -T --timeout -U --user-agent --header --post-data --user --password -e -l -w -n? --save-cookies";
    let arguments = Arguments::new(words, valued);
    let named = arguments.values("-O --output-document -o --output-file -a --append-output --save-cookies");
    named.into_iter().filter(|file| *file != "-").for_each(|file| shell.write(file));
    let folder = arguments.value("-P --directory-prefix").unwrap_or(".");
    if arguments.has("-O --output-document --spider") {
    } else if arguments.has("-r --recursive -m --mirror -i --input-file -p -x --content-disposition") {
        shell.write_inside(folder);
    } else {
        arguments.operands.iter().for_each(|address| shell.write(&within(folder, &remote_name(address))));
    }
    None
}

fn github(shell: &mut Shell, _: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-R --repo -D --dir");
    match (arguments.operand(0), arguments.operand(1)) {
        ("release", "create" | "upload") => shell.destructive("`gh release` publishes a release"),
        (noun, "delete") => shell.destructive(&format!("`gh {noun} delete` cannot be undone")),
        (_, "download") => shell.write_inside(arguments.value("-D --dir").unwrap_or(".")),
        ("api" | "search" | "status", _) => {}
        (_, verb)
            if is_listed("view list status diff checks watch create comment edit review ready close", verb)
                && !arguments.has("--clone -c") => {}
        _ => shell.simulation.opaque("this `gh` command may change the working tree"),
    }
    None
}

fn containers(shell: &mut Shell, name: &str, words: &[String]) -> Option<Ran> {
    let arguments = Arguments::new(words, "-H --host --context -f --file -o --output");
    let is_noun = is_listed("image container compose buildx", arguments.operand(0));
    match arguments.operand(usize::from(is_noun)) {
        verb if verb == "push" || arguments.has("--push") => {
            shell.destructive(&format!("`{name} push` publishes an image"))
        }
        "save" | "export" => shell.write(arguments.value("-o --output")?),
        verb if is_listed("ps ls images logs inspect info version top stats history search pull", verb) => {}
        _ => shell.simulation.opaque("a container may write to the folders that it mounts"),
    }
    None
}
