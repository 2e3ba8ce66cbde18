//! Reads each host once, and says which one a file's wearables are held to.

use std::path::Path;

use crate::Error;
use crate::check::Host;
use crate::config::Config;
use crate::input::Argument;

/// The host that was named for the whole run, or else those of `[hosts]`.
#[derive(Debug, Default)]
pub struct Hosts {
    named: Option<Host>,
    /// In the order of the configuration.
    configured: Vec<Host>,
}

impl Hosts {
    /// Fails if a host's file cannot be read. What is wrong inside it is left to the findings.
    pub fn load(named: Option<&Path>, config: &Config) -> Result<Self, Error> {
        let load = |path: &Path| {
            let file = Argument::file(path)?;
            let bytes = file.read().map_err(Error::reading(path))?;
            Ok(Host::new(path, &file.parse(bytes.into(), config.into()).model))
        };
        let configured = config.hosts().iter().filter(|_| named.is_none());
        Ok(Self {
            named: named.map(load).transpose()?,
            configured: configured.map(|path| load(path)).collect::<Result<_, Error>>()?,
        })
    }

    /// The host for the file at a real path.
    pub(super) fn of(&self, real: &Path, config: &Config) -> Option<&Host> {
        self.named.as_ref().or_else(|| self.configured.get(config.host_position(real)?))
    }
}
