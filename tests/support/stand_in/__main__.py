"""The stand-in as its own process. Prints its URL; GET /bill gives the bill so far."""

import argparse
import signal
from contextlib import ExitStack
from pkgutil import resolve_name

from . import Recording, Relay, StandIn, say


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.support.stand_in", description=__doc__)
    parser.add_argument("--port", type=int, default=0)
    parser.add_argument("--say", default="Done.", help="the answer to every request")
    parser.add_argument("--delay", type=float, default=0, help="seconds before that answer")
    parser.add_argument("--bill-all", action="store_true", help="that answer costs all that it may")
    parser.add_argument("--replies", metavar="MODULE:FUNCTION", help="a function from request to reply")
    parser.add_argument("--recording", metavar="FILE", help="replay this, or with --relay add to it")
    parser.add_argument("--relay", metavar="FOLDER")
    parser.add_argument("--thinking-tokens", type=int, default=0)
    parser.add_argument("--count-tokens", metavar="MODULE:FUNCTION", default=f"{__package__}:estimate_tokens")
    options = parser.parse_args()

    stop_signals = {signal.SIGINT, signal.SIGTERM}
    signal.pthread_sigmask(signal.SIG_BLOCK, stop_signals)
    with ExitStack() as stack:
        stand_in = StandIn(
            _replies(options, stack),
            port=options.port,
            thinking_tokens=options.thinking_tokens,
            count_tokens=resolve_name(options.count_tokens),
            keep_requests=False,
        )
        print(stack.enter_context(stand_in).url, flush=True)
        signal.sigwait(stop_signals)


def _replies(options, stack):
    if options.relay:
        return stack.enter_context(Relay(options.relay, options.recording))
    if options.recording:
        return Recording(options.recording)
    if options.replies:
        return resolve_name(options.replies)
    reply = say(options.say).after(options.delay)
    return reply.billing_all() if options.bill_all else reply


main()
