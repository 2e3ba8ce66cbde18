//! What a rule is. The rules themselves are in [`crate::rules`].

use std::fmt;

use super::Scope;

/// How much a broken rule matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth a look.
    Info,
    /// Legal, but not canonical or known to cause harm.
    Warning,
    /// The specification forbids it, or the official tool refuses it.
    Error,
}

impl Severity {
    /// The name used in reports.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// One requirement of a format.
#[derive(Eq)]
pub struct Rule {
    /// The stable, kebab-case name.
    pub id: &'static str,
    /// The default severity.
    pub severity: Severity,
    /// What the rule applies to.
    #[doc(hidden)]
    pub scope: Scope,
    /// Where the requirement comes from.
    pub spec: &'static str,
    /// What must hold, in one sentence.
    pub requirement: &'static str,
    /// Why it matters, and how to mend it.
    pub explanation: &'static str,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}

/// Declares a static for each [`Rule`], and a table that lists them in order.
#[doc(hidden)]
#[macro_export]
macro_rules! declare_rules {
    ($visibility:vis $table:ident: $(
        $name:ident = $id:literal, $severity:ident, $scope:ident, $spec:expr,
        $requirement:literal,
        $explanation:literal;
    )+) => {
        $(
            #[doc = concat!("`", $id, "`: ", $requirement)]
            pub static $name: $crate::Rule = $crate::Rule {
                id: $id,
                severity: $crate::Severity::$severity,
                scope: $crate::Scope::$scope,
                spec: $spec,
                requirement: $requirement,
                explanation: $explanation,
            };
        )+
        $visibility static $table: &[&$crate::Rule] = &[$(&$name),+];
    };
}
