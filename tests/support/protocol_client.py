class ProtocolClient:
    """Keeps count as docs/protocol.md says. A subclass's `ask` returns a message's first reply."""

    attempt, seq, position = None, 0, 0

    def resume(self, attempt=None):
        self.attempt = str(attempt or self.attempt)
        snapshot = self.ask({"type": "resume", "attempt": self.attempt})
        self.seq, self.position = snapshot["seq"], len(snapshot["turns"])
        return snapshot

    def move(self, value, **fields):
        """The next message. A value of None gives up."""
        kind = {"type": "give_up"} if value is None else {"type": "guess", "value": value}
        return {**kind, "attempt": self.attempt, "seq": self.seq + 1, "position": self.position, **fields}

    def guess(self, value, **fields):
        reply = self.ask(self.move(value, **fields))
        if reply["type"] == "verdict":
            self.seq, self.position = reply["seq"], reply["position"] + bool(reply["turn"])
        return reply

    def type_out(self, text, miss_every=0):
        """Guess each symbol, with one wrong guess before every so many."""
        for index, symbol in enumerate(text):
            if miss_every and index % miss_every == 0:
                self.guess("q" if symbol == "z" else "z")
            assert self.guess(symbol)["right"]

    def finish(self, text):
        """Get all the rest right at the first try, in any mode."""
        snapshot = self.resume()
        answers = text.split() if snapshot["mode"] == "words" else text
        bet = {"confidence": 60} if snapshot["confidences"] else {}
        for answer in answers[self.position : snapshot["length"]]:
            assert self.guess(answer, **bet)["right"]
