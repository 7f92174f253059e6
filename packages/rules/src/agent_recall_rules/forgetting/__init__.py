"""What `forget` clears in the rules and in this machine's logs. The layers share its `wordings`."""
