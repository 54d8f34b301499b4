//! A network, formation or file of evaluators with all that it extends.

use std::path::Path;

use reasm_base::files::{Document, FileError, Source, inherit};

use super::Kind;
use super::lineage;
use super::team_file::{EXTENDS, Layer, Reference};

impl Kind {
    /// A file's text merged with those of the files that it extends. `directory` is where its
    /// paths start from; a shipped file has none.
    pub fn complete(self, source: &Source, directory: Option<&Path>) -> Result<Source, FileError> {
        if !self.may_extend() {
            return Ok(source.clone());
        }
        let base = |layer: &Layer| {
            let document = Document::parse(&layer.source)?;
            document.top().child(EXTENDS).map(|it| Reference::read(it, 0)).transpose()
        };
        let own = Layer { source: source.clone(), directory: directory.map(Path::to_owned) };
        let mut sources =
            lineage::follow(self, own, base)?.into_iter().map(|layer| layer.source).rev();
        let oldest = sources.next().expect("a lineage holds the file itself");
        sources.try_fold(oldest, |base, heir| inherit(&heir, &base))
    }
}

#[cfg(test)]
mod tests {
    use reasm_base::geometry::Point;
    use reasm_player::formation::Phase;

    use crate::team::Team;
    use crate::team::lineage::tests::load;

    #[test]
    fn a_network_and_a_formation_hold_only_their_changes_wherever_the_team_travels() {
        let team = load(&[
            ("t.toml", "network = 'club/n.toml'\nformation = 'f.toml'"),
            ("club/n.toml", "extends = 'base.toml'\n[[module]]\nname = 'idle'\nbehavior = 'stand'"),
            ("club/base.toml", "extends = 'default'\nremove = ['clear']"),
            (
                "f.toml",
                "extends = '4-3-3'\nshift = [{ players = ['side_back'], forward_m = 5, outward_m = 2 }]",
            ),
        ]);
        let default = Team::shipped("default").unwrap();
        let names = |team: &Team| {
            Vec::from_iter(team.playbook.network.modules.iter().map(|it| it.name.clone()))
        };
        let mut expected = names(&default);
        expected.retain(|name| name != "clear");
        expected.push("idle".into());
        let places =
            |team: &Team| team.playbook.formation.places(Phase::Attack, Point::new(0.0, -16.0));
        let team = team.unwrap();
        for team in [&team, &Team::from_files(&team.files).unwrap()] {
            assert_eq!(names(team), expected);
            let moved = Vec::from_iter(
                (2..5).map(|it| (places(team)[it] - places(&default)[it]).round().to_tuple()),
            );
            assert_eq!(moved, [(0.0, 0.0), (5.0, -2.0), (5.0, 2.0)]);
        }
    }

    #[test]
    fn a_fault_is_shown_in_the_file_that_has_it() {
        for (base, cause) in [
            (
                "extends = 'default'\nmodule = [{ name = 'pass', when = 'on_bal' }]",
                "did you mean `on_ball`?",
            ),
            (
                "extends = 'default'\nmodule = [{ name = 'a', behavior = 'stand' }, { name = 'A' }]",
                "already a module",
            ),
            ("extends = 'default'\nversion = 2", "format version 2"),
            ("\nextends = 'n.toml'", "extends itself"),
            ("\nextends = 'gone.toml'", "there is no file"),
        ] {
            let files = [
                ("t.toml", "network = 'n.toml'"),
                ("n.toml", "extends = 'base.toml'"),
                ("base.toml", base),
            ];
            let error = load(&files).unwrap_err().to_string();
            assert!(error.contains("base.toml:2: ") && error.contains(cause), "{error}");
        }
    }
}
