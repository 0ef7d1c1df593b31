//! The routes of the editor.

macro_rules! routes {
    ($make:ident) => {
        $make! {}
    };
}

pub(in crate::routes) use routes;
