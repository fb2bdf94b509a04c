pytest_plugins = ["pipeline.testing.fixtures"]
