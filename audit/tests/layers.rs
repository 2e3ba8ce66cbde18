//! Imports go one way: no two top-level modules of a crate depend on each other.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

type Graph = BTreeMap<String, BTreeSet<String>>;

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The first step of each path that starts with `crate::`, in groups too.
fn imports(source: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let group = rest.strip_prefix('{').and_then(|group| group.split_once(';'));
        let paths = group.map_or(vec![rest], |(group, _)| group.split(',').collect());
        names.extend(
            paths.into_iter().filter_map(|path| path.trim_start().split(|c| !is_name(c)).next()),
        );
    }
    names
}

/// For each top-level module of a crate, those that it imports from.
fn graph(folder: &str) -> Graph {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let root = fs::read_to_string(folder.join("lib.rs")).unwrap();
    // What the root exports again belongs to the module that it comes from.
    let exports =
        root.split("pub use ").skip(1).filter_map(|rest| rest.split_once(';')?.0.split_once("::"));
    let homes = BTreeMap::from_iter(
        exports
            .flat_map(|(home, names)| names.split(|c| !is_name(c)).map(move |name| (name, home))),
    );
    let mut graph = Graph::new();
    for file in WalkDir::new(&folder)
        .into_iter()
        .map(Result::unwrap)
        .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "rs"))
    {
        let module = file.path().strip_prefix(&folder).unwrap().iter().next().unwrap();
        let module = module.to_str().unwrap().trim_end_matches(".rs");
        let source = fs::read_to_string(file.path()).unwrap();
        let code = source
            .split("#[cfg(test)]")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        let code = Vec::from_iter(code).join("\n");
        let used = imports(&code)
            .into_iter()
            .filter(|name| !name.is_empty())
            .map(|name| *homes.get(name).unwrap_or(&name));
        graph
            .entry(module.to_owned())
            .or_default()
            .extend(used.filter(|&used| used != module).map(str::to_owned));
    }
    graph
}

/// What is left once every module that imports none of the rest has been taken away in turn.
fn rings(mut graph: Graph) -> Graph {
    while let Some(leaf) =
        graph.iter().find(|(_, used)| used.iter().all(|used| !graph.contains_key(used)))
    {
        let leaf = leaf.0.clone();
        graph.remove(&leaf);
    }
    graph
}

#[test]
fn no_modules_import_each_other() {
    for (folder, module, import) in
        [("src", "check", "input"), ("../codec/src", "catalogue", "problem")]
    {
        let mut graph = graph(folder);
        assert_eq!(rings(graph.clone()), Graph::new());
        // The search does find a ring where there is one.
        graph.get_mut(import).unwrap().insert(module.to_owned());
        assert!(rings(graph).contains_key(module));
    }
}
