"""Times every feature through every interface, and prints a line of CSV for each measurement."""

import argparse
import csv
import sys
from fnmatch import fnmatchcase
from itertools import product

from survey.jobs import SIZED, SIZES, UNSIZED, Job
from survey.measure import INTERFACES, Cost, measure

from keytile.config import Config

parser = argparse.ArgumentParser(prog="survey", description=__doc__)
parser.add_argument("patterns", metavar="GLOB", nargs="*", default=["*"], help="such as 'hash:*'")
parser.add_argument("--configs", nargs="+", type=Config, default=list(Config))
parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=list(INTERFACES))
parser.add_argument("--sizes", nargs="+", type=int, default=[0, *SIZES], help="0: jobs with none")
arguments = parser.parse_args()

table = csv.writer(sys.stdout, lineterminator="\n")
table.writerow(["feature", "bytes", "config", "interface", *Cost._fields])
for size in arguments.sizes:
    features = SIZED if size else UNSIZED
    for feature, config, interface in product(features, arguments.configs, arguments.interfaces):
        if any(fnmatchcase(":".join(feature), pattern) for pattern in arguments.patterns):
            cost = measure(Job(*feature, size), config, interface)
            table.writerow([":".join(feature), size, config, interface, *cost])
            sys.stdout.flush()
