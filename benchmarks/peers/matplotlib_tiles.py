"""Save an array of polygons as SVG, by Matplotlib. Usage: matplotlib_tiles.py IN.npy OUT.svg"""

import sys

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

figure = Figure()
axes = figure.add_subplot(aspect="equal")
axes.add_collection(PolyCollection(np.load(sys.argv[1]), facecolors="white", edgecolors="grey"))
axes.autoscale()
axes.axis("off")
figure.savefig(sys.argv[2])
