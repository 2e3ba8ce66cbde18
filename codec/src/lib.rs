//! Codecs for OpenFront patterns and Eggox blueprints.
