//! The routes of diagrams.

macro_rules! routes {
    ($make:ident) => {
        $make! {}
    };
}

pub(in crate::routes) use routes;
