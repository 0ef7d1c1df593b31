//! The routes of analysis and reviews.

macro_rules! routes {
    ($make:ident) => {
        $make! {}
    };
}

pub(in crate::routes) use routes;
