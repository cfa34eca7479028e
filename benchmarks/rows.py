"""Print the rows of a Markdown table."""

UNITS = (1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")


def duration(seconds):
    unit, name = next((own for own in UNITS if seconds >= own[0]), UNITS[-1])
    return f"{figure(seconds / unit)} {name}"


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_row(*cells):
    print("| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |", flush=True)


def verdict(target, is_met):
    return target if is_met else f"{target}: **missed**"


def report_gain(job, ours, peer_name, peer, least=2):
    result = (
        f"{figure(peer / ours)}x faster" if ours <= peer else f"{figure(ours / peer)}x its time"
    )
    target = verdict(f"{least}x faster", peer / ours >= least)
    print_row(job, duration(ours), f"{peer_name} {duration(peer)}", result, target)


def report_cost(job, ours, peer_name, peer, most):
    target = verdict(f"at most {most}x", ours / peer <= most)
    result = f"{figure(ours / peer)}x its time"
    print_row(job, duration(ours), f"{peer_name} {duration(peer)}", result, target)


def report_time(job, ours, most):
    print_row(job, duration(ours), "", "", verdict(f"under {most} s", ours < most))


def report_memory(job, ours, most, peer=""):
    print_row(job, f"{ours:,.0f} MiB", peer, "", verdict(f"under {most:,.0f} MiB", ours < most))
