//! `reasm package`

mod archive;
mod binary;

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use archive::{PackedFile, READABLE, RUNNABLE};
use reasm_base::files::WriteError;
use reasm_rules::protocol::TeamName;
use serde_json::json;

use super::{Force, Output};
use crate::team::{Kind, Team};

/// The name by which the scripts start and find the program.
const BINARY: &str = "reasm";

/// Make the directory and the archive that a tournament's organisers expect
///
/// The directory holds a static binary, the team's files, `team.yml`, and the scripts `start`,
/// `start_challenge` and `kill`. NAME.tar.gz in it holds the same, for the league's Docker runner.
/// Run in the directory of the source, it builds the static binary first.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  reasm package Reds --name Reds --country portugal")]
pub struct Args {
    /// The directory to fill; it is made if it is missing
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// A team file, or a shipped team's name
    #[arg(long, default_value = "default")]
    team: PathBuf,
    /// The team's name on the server [default: the name in the team file]
    #[arg(long, env = "REASM_NAME", value_parser = crate::team::parse_name)]
    name: Option<TeamName>,
    /// The flag that the results show beside the team
    #[arg(long, default_value = "unknown")]
    country: String,
    /// A static build to pack [default: this program if it is static, else one that cargo builds]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, output: Output) -> anyhow::Result<()> {
        let mut team = Team::load(&self.team)?;
        if let Some(name) = self.name {
            team = team.with_value(Kind::Team, &["name"], name.as_str())?;
        }
        // A JSON string is a YAML string too.
        let team_yml = format!("---\ncountry: {}\n", json!(self.country));
        let mut files = vec![
            PackedFile::new("start", include_bytes!("start.sh"), RUNNABLE),
            PackedFile::new("start_challenge", include_bytes!("start.sh"), RUNNABLE),
            PackedFile::new("kill", include_bytes!("kill.sh"), RUNNABLE),
            PackedFile::new("team.yml", team_yml, READABLE),
        ];
        for (name, text) in team.standalone()? {
            files.push(PackedFile::new(format!("team/{name}"), text, READABLE));
        }
        let image = archive::image_name(&team.name);
        let archive = format!("{image}.tar.gz");
        // Building the binary may take minutes, so every refusal comes before it.
        let claim = self.force.claim("package");
        for name in files.iter().map(|file| file.name.as_str()).chain([BINARY, &archive]) {
            claim.check(&self.directory.join(name))?;
        }
        let binary = binary::static_binary(self.binary.as_deref())?;
        files.insert(0, PackedFile::new(BINARY, binary, RUNNABLE));
        // Its name has it gzipped as it is written.
        files.push(PackedFile::new(&archive, archive::tar(&image, &files)?, READABLE));
        for PackedFile { name, bytes, mode } in &files {
            claim.write(&self.directory.join(name), bytes)?;
            set_mode(&self.directory.join(name), *mode)?;
            for above in Path::new(name).ancestors().skip(1) {
                open_to_group(&self.directory.join(above))?;
            }
        }
        let directory = self.directory.display();
        let names: Vec<_> = files.iter().map(|file| file.name.as_str()).collect();
        let result = json!({ "directory": directory.to_string(), "name": team.name, "archive": archive, "files": names });
        output.report(&result, || {
            format!("{} is packed in {directory}:\n{}", team.name, names.join("\n"))
        })
    }
}

fn set_mode(path: &Path, mode: u32) -> Result<(), WriteError> {
    std::fs::set_permissions(path, Permissions::from_mode(mode))
        .map_err(|cause| WriteError::new(path, cause))
}

/// Takes nothing away, and gives others nothing: the directory may be the team's home.
fn open_to_group(directory: &Path) -> Result<(), WriteError> {
    const GROUP_MAY_ENTER: u32 = 0o050;
    let metadata = directory.metadata().map_err(|cause| WriteError::new(directory, cause))?;
    set_mode(directory, metadata.permissions().mode() | GROUP_MAY_ENTER)
}
