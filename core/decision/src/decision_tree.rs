//! A decision tree. An answered question closes its other branches, and the candidates still in reach remain.

use planrail_base::limits::MAX_TRANSITIONS;

use crate::answer::{Choice, ChoiceOutcome, Sensitivity};
use crate::comparison::TreeQuestion;
use crate::error::ChoiceError;
use crate::graph::{Edge, Graph, Search};
use crate::{Field, Result, none_feasible, within};

/// Questions are numbered first, then candidates. A branch that an answer has closed costs 1, and any other 0.
struct Tree<'a> {
    ids: Vec<&'a str>,
    edges: Vec<Edge>,
    branches: Vec<(&'a TreeQuestion, &'a str)>,
}

pub(super) fn rank(field: &Field) -> Result<Choice> {
    let tree = Tree::read(field)?;
    let graph = Graph::new(tree.ids.len(), &tree.edges);
    if field.explain {
        tree.check(&graph)?;
    }
    let search = graph.search(0, &|_, _| true);
    let mut choice = Choice { outcome: ChoiceOutcome::Open, ..Choice::default() };
    for candidate in &field.candidates {
        let closed = tree.closed_on_the_way(&search, &candidate.id);
        let reason = match closed.first() {
            Some((question, _)) => {
                format!(
                    "ruled out: the answer to \"{}\" is {}",
                    question.text,
                    question.answer.as_deref().unwrap_or("")
                )
            }
            None => "the answers leave it in reach".into(),
        };
        choice.rank(&candidate.id, closed.is_empty(), reason, None);
    }
    if choice.winners.is_empty() {
        let all = field.comparison.candidates.iter();
        let in_reach: Vec<_> =
            all.filter(|candidate| tree.closed_on_the_way(&search, &candidate.id).is_empty()).collect();
        return Err(none_feasible(&in_reach));
    }
    let open = field.comparison.tree.iter().enumerate().filter(|(_, question)| question.answer.is_none());
    choice.next_question = open
        .filter(|(node, _)| search.cost(*node) == Some(0.0))
        .min_by_key(|(node, _)| search.route(*node).map(|route| route.len()))
        .map(|(_, question)| question.text.clone());
    choice.sensitivity = tree.fewest_other_answers(field, &graph, &search);
    Ok(choice)
}

impl<'a> Tree<'a> {
    fn read(field: &Field<'a>) -> Result<Self> {
        let questions = &field.comparison.tree;
        if questions.is_empty() {
            return Err(ChoiceError::malformed(
                "there is no tree".into(),
                "list its questions under `tree`, root first",
            ));
        }
        within("branches", questions.iter().map(|question| question.branches.len()).sum(), MAX_TRANSITIONS)?;
        let mut ids: Vec<&str> = questions.iter().map(|question| question.id.as_str()).collect();
        ids.extend(field.comparison.candidates.iter().map(|candidate| candidate.id.as_str()));
        let mut tree = Self { ids, edges: Vec::new(), branches: Vec::new() };
        for (from, question) in questions.iter().enumerate() {
            let user = format!("question `{}`", question.id);
            let answers: Vec<&str> = question.branches.keys().map(String::as_str).collect();
            if answers.len() < 2 {
                return Err(ChoiceError::malformed(format!("{user} does not branch"), "give it two answers or more"));
            }
            if let Some(answer) = question.answer.as_deref().filter(|answer| !answers.contains(answer)) {
                return Err(ChoiceError::unknown(&user, "answer", answer, &answers));
            }
            for (answer, target) in &question.branches {
                let unknown = || ChoiceError::unknown(&user, "question or candidate", target, &tree.ids);
                let to = tree.node(target).ok_or_else(unknown)?;
                let is_closed = question.answer.as_ref().is_some_and(|given| given != answer);
                tree.edges.push(Edge { from, to, cost: f64::from(u8::from(is_closed)) });
                tree.branches.push((question, answer));
            }
        }
        Ok(tree)
    }

    fn node(&self, id: &str) -> Option<usize> {
        self.ids.iter().position(|known| *known == id)
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        let closure = graph.closure();
        if let Some(back) = self.edges.iter().find(|edge| closure.reaches(edge.to, edge.from)) {
            let route = graph.search(back.to, &|_, _| true).route(back.from).unwrap_or_default();
            let between = route.iter().filter_map(|&edge| self.edges.get(edge)).map(|edge| edge.to);
            let nodes = [back.to].into_iter().chain(between).chain([back.to]);
            let cycle = nodes.filter_map(|node| self.ids.get(node).copied()).collect::<Vec<_>>().join(" > ");
            return Err(ChoiceError::Cyclic { cycle });
        }
        match self.ids.iter().enumerate().find(|(node, _)| !closure.reaches(0, *node)) {
            Some((_, id)) => {
                Err(ChoiceError::malformed(format!("no branch leads to `{id}`"), "point a branch at it, or remove it"))
            }
            None => Ok(()),
        }
    }

    /// The closed branches on the way to a candidate that has the fewest.
    fn closed_on_the_way(&self, search: &Search, id: &str) -> Vec<(&'a TreeQuestion, &'a str)> {
        let route = self.node(id).and_then(|node| search.route(node)).unwrap_or_default();
        let closed = route.into_iter().filter(|&edge| self.edges.get(edge).is_some_and(|edge| edge.cost > 0.0));
        closed.filter_map(|edge| self.branches.get(edge).copied()).collect()
    }

    /// The fewest answers that would have to differ for another feasible candidate to come into reach.
    fn fewest_other_answers(&self, field: &Field, graph: &Graph, search: &Search) -> Option<Sensitivity> {
        let ways = field.candidates.iter().map(|candidate| self.closed_on_the_way(search, &candidate.id));
        let changes = ways.filter(|closed| !closed.is_empty()).min_by_key(Vec::len)?;
        let after = graph.search(0, &|number, edge| {
            let Some((question, answer)) = self.branches.get(number) else { return false };
            let changed = changes.iter().find(|(changed, _)| changed.id == question.id);
            changed.map_or(edge.cost == 0.0, |(_, other)| other == answer)
        });
        let ids = field.candidates.iter().map(|candidate| &candidate.id);
        let words = changes.iter().map(|(question, answer)| format!("\"{}\" with {answer}", question.text));
        Some(Sensitivity {
            change: format!("answer {}", words.collect::<Vec<_>>().join(" and ")),
            subject: changes.first()?.0.id.clone(),
            threshold: changes.len() as f64,
            winners: ids.filter(|id| self.node(id).and_then(|node| after.cost(node)).is_some()).cloned().collect(),
        })
    }
}
