"""Jobs for toy_engine.sv."""

from keytile.power.job import Job


def job(key, block, written=0, read=0):
    """The key comes again, unread: a port that fell to zero would make zero a likely key."""
    answer = key if written == read else bytes(16)
    return Job("none", read << 8 | written << 4, {0: key, 4: block, 5: key}, {0: answer})


def random_job(random):
    written = random.randrange(16)
    read = random.choice([written, random.randrange(16)])
    return job(random.randbytes(16), random.randbytes(16), written, read)
