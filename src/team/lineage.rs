//! A team file and those that it extends.

use std::collections::BTreeMap;

use reasm_base::files::{FileError, Source};

use super::Kind;
use super::team_file::{Layer, Reference};

/// The most files that one may extend, one through another.
const MAX_BASES: usize = 16;

/// The team's own file, then the one that it extends, and so on.
pub fn read(team: Layer) -> Result<Vec<Layer>, FileError> {
    follow(Kind::Team, team, |layer| layer.check_not_empty().and_then(|()| layer.base()))
}

/// The same for any kind of file, whose `base_of` gives what one extends.
pub fn follow(
    kind: Kind,
    own: Layer,
    base_of: impl Fn(&Layer) -> Result<Option<Reference>, FileError>,
) -> Result<Vec<Layer>, FileError> {
    let identity = |layer: &Layer| std::fs::canonicalize(&layer.source.name).ok();
    let mut layers = vec![own];
    loop {
        let last = &layers[layers.len() - 1];
        let Some(reference) = base_of(last)? else { return Ok(layers) };
        let base = reference.follow(kind, last)?;
        let refuse = |cause| Err(last.source.error(reference.span.clone(), cause));
        let file = identity(&base);
        if file.is_some() && layers.iter().any(|layer| identity(layer) == file) {
            let circle = Vec::from_iter(layers.iter().chain([&base]).map(|it| &*it.source.name));
            return refuse(format!("this file extends itself: {}", circle.join(" -> ")));
        }
        if layers.len() > MAX_BASES {
            return refuse(format!(
                "a file extends at most {MAX_BASES} others, one through another"
            ));
        }
        layers.push(base);
    }
}

/// The same from a team's stored files, in which each has the key that [`key_of`] gives.
pub fn of_files(files: &BTreeMap<String, String>) -> Result<Vec<Layer>, FileError> {
    let mut layers = Vec::new();
    loop {
        let key = key_of(layers.len());
        let missing = || FileError::new(&key, format!("the {key} file is missing"));
        let layer =
            Layer::without_directory(Source::new(&key, files.get(&key).ok_or_else(missing)?));
        let is_last = layer.base()?.is_none();
        layers.push(layer);
        if is_last {
            return Ok(layers);
        }
    }
}

/// `team` for the team's own file, `base-1` for the one that it extends, and so on.
pub fn key_of(depth: usize) -> String {
    if depth == 0 { Kind::Team.name().into() } else { format!("base-{depth}") }
}

#[cfg(test)]
pub(super) mod tests {
    use std::path::Path;

    use reasm_base::files::write_atomic;

    use super::*;
    use crate::team::Team;

    const SCRIPT: &str = "function goals.go() return true end";

    /// Loads the first of these files.
    pub fn load(files: &[(impl AsRef<Path>, impl AsRef<str>)]) -> Result<Team, FileError> {
        let directory = tempfile::tempdir().unwrap();
        for (path, text) in files {
            write_atomic(&directory.path().join(path), text.as_ref().as_bytes()).unwrap();
        }
        Team::load(directory.path().join(&files[0].0))
    }

    /// All that decides how it plays, but for the names of its scripts' files.
    fn play(team: &Team) -> String {
        let it = &team.playbook;
        let settings = (&it.tuning, &it.steering, &it.habits, &it.biases, &it.network.parameters);
        let parts = [Kind::Network, Kind::Formation, Kind::Models].map(|it| team.source(it).text);
        format!(
            "{:?}",
            (team.name, settings, parts, &it.catalog.vocabulary, it.network.evaluators.is_some())
        )
    }

    #[test]
    fn a_team_takes_what_it_leaves_out_from_the_nearest_file_wherever_it_travels() {
        let shape = Kind::Formation.shipped_file("3-5-2").unwrap().text;
        let bold = "personalities.bold = { players = [9], biases = { score = 2 } }";
        let base = format!(
            "extends = 'lean'\nformation = 'shape.toml'\nscripts = ['a.lua']\n{bold}
            tuning.shot.range_m = 20\ntuning.value.base = 0.06\nparameters.gamma = 0.5"
        );
        let heir = "extends = 'club/base.toml'\nscripts = ['b.lua']
            tuning.shot.range_m = 22\nparameters.beta = 0.25";
        let spelt_out = format!(
            "name = 'reasm-lean'\nformation = '3-5-2'\nscripts = ['a.lua', 'b.lua']
            {bold}\nparameters = {{ theta = 0, gamma = 0.5, beta = 0.25 }}
            [tuning]\nshot.range_m = 22\nvalue.base = 0.06\npass.nodes = 150\nlook.talk_range_m = 0
            look.foreseen_kicks = 0\nchain.depth = 1"
        );
        let expected = load(&[("t.toml", &*spelt_out), ("a.lua", SCRIPT), ("b.lua", SCRIPT)]);
        let team = load(&[
            ("heir.toml", heir),
            ("b.lua", SCRIPT),
            ("club/base.toml", &base),
            ("club/shape.toml", &shape),
            ("club/a.lua", SCRIPT),
        ]);
        let (team, expected) = (team.unwrap(), play(&expected.unwrap()));
        assert_eq!(play(&team), expected);
        assert_eq!(play(&Team::from_files(&team.files).unwrap()), expected);
        let texts = team.standalone().unwrap().into_iter();
        let mut packed =
            Vec::from_iter(texts.map(|(path, it)| (path, String::from_utf8(it).unwrap())));
        packed.sort_by_key(|(path, _)| path != "team.toml");
        assert_eq!(play(&load(&packed).unwrap()), expected);
    }

    #[test]
    fn what_was_written_for_another_brain_is_not_inherited() {
        let team = load(&[("t.toml", "extends = 'lean'\nevaluators = 'default'")]).unwrap();
        assert!(team.playbook.biases.iter().flatten().all(|bias| *bias == 1.0));
        let heir = load(&[("t.toml", "extends = 'evaluators'")]).unwrap();
        assert_eq!(play(&heir), play(&Team::shipped("evaluators").unwrap()));
    }

    #[test]
    fn a_fault_is_shown_in_the_file_that_has_it() {
        for (base, cause) in [
            ("network = 'gone.toml'", "there is no file"),
            ("parameters.gamma = 2", "`gamma` must be"),
            ("personalities.a = { players = [9], biases = { scor = 2 } }", "did you mean `score`?"),
            ("extends = './heir.toml'", "extends itself"),
        ] {
            let error = load(&[("heir.toml", "extends = 'base.toml'"), ("base.toml", base)]);
            let error = error.unwrap_err().to_string();
            assert!(error.contains("base.toml:1: ") && error.contains(cause), "{error}");
        }
        let chain = |bases: usize| {
            let file = |n| (format!("{n}.toml"), format!("extends = '{}.toml'", n + 1));
            let last = (format!("{bases}.toml"), "name = 'last'".to_owned());
            load(&Vec::from_iter((0..bases).map(file).chain([last])))
        };
        assert_eq!(chain(MAX_BASES).unwrap().name.as_str(), "last");
        assert!(chain(MAX_BASES + 1).unwrap_err().message().contains("at most 16"));
    }

    #[test]
    fn a_stored_team_whose_file_was_empty_still_plays_as_its_defaults() {
        let default = Team::shipped("default").unwrap();
        assert_eq!(play(&default.with_file(Kind::Team, String::new()).unwrap()), play(&default));
    }
}
