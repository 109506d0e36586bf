from rhizoflow.cli.app import app

app(prog_name="rhizoflow")
