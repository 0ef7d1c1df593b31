mod files;
mod outputs;
mod writer;
