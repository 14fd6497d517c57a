# Rustdoc names a type of another crate by the private module that it is in, which is no part of the API.
s/\b(gol_[a-z_]+)(::[a-z_]+)+::([A-Z])/\1::\3/g
s/\bgol::registry::/gol::/g
