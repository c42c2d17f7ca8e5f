//! What an agent loads on every turn, against the sizes past which it crowds out the work.

use std::collections::{BTreeMap, BTreeSet};

use planrail_agents::files::{Document, Reach, follow_links, home, toml_lines};
use planrail_base::error::Result;
use planrail_base::text;
use planrail_engine::workspace::Workspace;
use planrail_markdown::{Link, links};
use serde_json::Value;

use super::{DoctorCheck, read, shown};
use crate::target::InstallTarget;

const ROOT_INSTRUCTION_LINES: usize = 60;
const INSTRUCTION_LINES: usize = 150;
const MCP_SERVERS: usize = 10;
const MCP_TOOLS: usize = 80;

pub(super) fn for_agent(workspace: &Workspace, site: &InstallTarget) -> Result<Vec<DoctorCheck>> {
    let everywhere: Vec<_> =
        Reach::ALL.into_iter().filter_map(|reach| InstallTarget::new(workspace, site.agent, reach).ok()).collect();
    let mut checks = instructions(workspace, &everywhere)?;
    checks.extend(mcp(workspace, &everywhere));
    Ok(checks)
}

fn budget(check: &'static str, what: &str, size: usize, limit: usize, help: &str) -> DoctorCheck {
    let message = format!("{what}: {size}, for a budget of under {limit}");
    if size < limit { DoctorCheck::ok(check, message) } else { DoctorCheck::warning(check, message, help) }
}

fn instructions(workspace: &Workspace, sites: &[InstallTarget]) -> Result<Vec<DoctorCheck>> {
    let host = workspace.host;
    let home = home(host)?;
    let mut pending: Vec<_> = sites.iter().filter_map(InstallTarget::instructions_file).cloned().collect();
    let root = pending.first().cloned();
    let (mut seen, mut lines, mut broken) = (BTreeSet::new(), 0, Vec::new());
    while let Some(file) = pending.pop() {
        if !seen.insert(follow_links(host, &file)) {
            continue;
        }
        let text = read(workspace, &file);
        lines += text.lines().count();
        for Link { path: link, is_import } in links(&text) {
            let target = match link.strip_prefix("~/") {
                Some(below_home) => home.as_ref().unwrap_or(&workspace.root).join(below_home),
                None => file.folder().join(&link.replace("%20", " ")),
            };
            if !host.exists(&follow_links(host, &target)).unwrap_or(true) {
                broken.push(format!("{link} in {}", shown(workspace, &file)));
            } else if is_import {
                pending.push(target);
            }
        }
    }
    let (root_name, root_text) =
        root.as_ref().map(|root| (shown(workspace, root), read(workspace, root))).unwrap_or_default();
    let (help, what) = ("move detail into skills, which load on demand", format!("lines in {root_name}"));
    Ok(vec![
        match text::list(&broken) {
            none if none.is_empty() => DoctorCheck::ok("links", "no link in the instructions is broken".into()),
            list => DoctorCheck::warning("links", format!("links that lead nowhere: {list}"), "mend or remove them"),
        },
        budget("root-instructions", &what, root_text.lines().count(), ROOT_INSTRUCTION_LINES, help),
        budget("instructions", "lines of instructions in all", lines, INSTRUCTION_LINES, help),
    ])
}

fn mcp(workspace: &Workspace, sites: &[InstallTarget]) -> Vec<DoctorCheck> {
    let files: BTreeSet<_> = sites.iter().flat_map(|site| &site.layout.mcp).collect();
    let servers: BTreeMap<_, _> = files.into_iter().flat_map(|file| servers(file, read(workspace, file))).collect();
    let mut checks = vec![budget("mcp-servers", "MCP servers", servers.len(), MCP_SERVERS, "turn off the unused ones")];
    if !servers.is_empty() {
        let listed: Vec<_> = servers.values().flatten().copied().collect();
        let what = format!("MCP tools, counting the {} of {} servers that list theirs", listed.len(), servers.len());
        checks.push(budget("mcp-tools", &what, listed.iter().sum(), MCP_TOOLS, "list only the tools that you use"));
    }
    checks
}

/// Each server that is switched on, with the number of its tools if the file lists them.
fn servers(file: &str, text: String) -> BTreeMap<String, Option<usize>> {
    if file.ends_with(".toml") {
        return toml_servers(&text);
    }
    let settings = Document::parse(text, file).map(|document| document.value).unwrap_or_default();
    let listed = ["/mcpServers", "/mcp/servers", "/mcp"].iter().find_map(|at| settings.pointer(at)?.as_object());
    let is_on =
        |server: &Value| server.get("enabled") != Some(&false.into()) && server.get("disabled") != Some(&true.into());
    let tools = |server: &Value| Some(server.get("includeTools").or(server.get("tools"))?.as_array()?.len());
    listed.into_iter().flatten().filter(|(_, it)| is_on(it)).map(|(name, it)| (name.clone(), tools(it))).collect()
}

fn toml_servers(text: &str) -> BTreeMap<String, Option<usize>> {
    let (mut servers, mut off, mut in_list) = (BTreeMap::new(), BTreeSet::new(), false);
    for line in toml_lines(text) {
        let Some((name, rest)) = line.strip_prefix("mcp_servers.").and_then(|rest| rest.split_once('.')) else {
            continue;
        };
        let tools: &mut Option<usize> = servers.entry(name.to_owned()).or_default();
        off.extend(rest.contains("enabled=false").then(|| name.to_owned()));
        if let Some(list) = rest.split_once("enabled_tools=[").map(|(_, list)| list).or(in_list.then_some(rest)) {
            *tools.get_or_insert(0) += list.split(']').next().unwrap_or_default().matches(['"', '\'']).count() / 2;
            in_list = !list.contains(']');
        }
    }
    servers.retain(|name, _| !off.contains(name));
    servers
}
