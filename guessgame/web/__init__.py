"""The plumbing between the network and the apps."""
