pytest_plugins = ["pipeline.testing.fixtures", "pipeline.testing.cassettes"]
