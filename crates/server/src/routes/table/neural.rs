//! The routes of the engine's networks. Each answers with how things then stand.

macro_rules! routes {
    ($make:ident) => {
        $make! {
            /// The networks that are kept or offered, the one in use, and any download. For the host.
            get "/api/neural-networks" neural::show, (), None, (200 NeuralNetworks);
            /// Keeps and chooses the network in a file called `name`, if it loads. For the host.
            post "/api/neural-networks" neural::upload, (name: Option<String>), File, (201 NeuralNetworks);
            /// Chooses a kept network, or `built-in`. For the host.
            patch "/api/neural-networks" neural::choose, (), NetworkChoice, (200 NeuralNetworks);
            /// Deletes a kept network, or what has been downloaded of one. For the host.
            delete "/api/neural-networks/{name}" neural::remove, (), None, (200 NeuralNetworks);
            /// Begins or resumes the download of an offered network, which is then chosen. For the host.
            put "/api/neural-networks/{name}/download" neural::download, (), None, (202 NeuralNetworks);
            /// Stops a download, and keeps what has come. For the host.
            delete "/api/neural-networks/{name}/download" neural::cancel, (), None, (200 NeuralNetworks);
        }
    };
}

pub(in crate::routes) use routes;
