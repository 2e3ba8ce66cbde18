//! Holds another implementation of either format to patvox's own.
//!
//! A [`Case`] is a question that patvox can answer. A [`Comparison`] hears the other program's
//! answers, one line of JSON each, and names the fault that explains those that differ.
//!
//! ```
//! use patvox::parity::{Agreement, Case, Comparison, Diagnosis};
//!
//! let cases = Case::of_pattern("stripes", "ABMIVVU");
//! let mut comparison = Comparison::new(&cases);
//! comparison.hear(br#"{"id": 1, "unsupported": true}"#)?;
//! comparison.hear(br#"{"id": 2, "pattern": "ABMIVVU="}"#)?;
//! let outcomes = comparison.finish(None);
//! assert_eq!(outcomes[1].agreement, Agreement::Differs(Diagnosis::Padding));
//! # Ok::<(), patvox::parity::Breakdown>(())
//! ```

mod answer;
mod assets;
mod builtin;
mod case;
mod comparison;
mod diagnosis;
mod judge;

pub use answer::{Answer, Canvas};
pub use assets::AssetCases;
pub use builtin::builtin_cases;
pub use case::{Case, Expected, Question};
pub(crate) use comparison::cut;
pub use comparison::{Agreement, Breakdown, Comparison, Outcome};
pub use diagnosis::Diagnosis;
