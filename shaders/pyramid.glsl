// Tests footprints against the depth pyramid. The includer declares `float pyramid[]`, and defines searchPixel.

// A footprint that takes more steps than this counts as showing, so that no invocation holds up the rest for long.
const uint MOST_STEPS = 2048;

const float SNAPPING = 1.0 / 16; // of vertices to the rasteriser's grid, in pixels

// What a search of a footprint finds. Only what is itself in the pyramid can be told to be missing from it.
const uint COVERED = 0; // every sample is nearer
const uint MISSING = 1; // some are not, but none lies between its depths
const uint MAY_SHOW = 2;

// Moves a footprint's edges out by some pixels and by what rounding may add, to where pixels' centres are whole numbers.
Footprint widened(Footprint print, float pixels) {
    vec4 margin = (pixels + SNAPPING) * vec4(1, 1, 2, 2), centre = vec4(0.5, 0.5, 1, 0);
    return Footprint(print.lo - margin - centre, print.hi + margin - centre, print.nearest - occlusion.depthStep, print.farthest + occlusion.depthStep);
}

uint searchPixel(ivec2 pixel, Footprint print);

// It goes down the pyramid only into cells that are not covered, as far as single pixels: a far crowd is told
// from the sky by a pixel or two.
uint search(Footprint print) {
    if (!(print.nearest > -ENDLESS) || print.nearest == ENDLESS) {
        return print.nearest == ENDLESS ? COVERED : MAY_SHOW;
    }
    Footprint wide = widened(print, occlusion.sampleReach);
    vec4 lo = wide.lo, hi = wide.hi;
    ivec2 first = ivec2(clamp(ceil(lo.xy), vec2(0), occlusion.size)), last = ivec2(clamp(floor(hi.xy), vec2(-1), occlusion.size - 1));

    const int TOP = 2 * int(PYRAMID_LEVELS);
    int shift = TOP; // a cell's side is 1 << shift pixels
    ivec2 cell = first >> shift;
    bool searching = all(lessThanEqual(first, last));
    uint found = COVERED;
    for (uint steps = 0; searching; steps++) {
        vec2 from = vec2(cell << shift), to = from + float((1 << shift) - 1);
        bool inside = all(bvec4(to.x + to.y >= lo.z, from.x + from.y <= hi.z, to.x - from.y >= lo.w, from.x - to.y <= hi.w));
        bool open = false;
        if (inside && shift > 0) {
            int level = shift / 2 - 1;
            open = pyramid[occlusion.pyramidStarts[level] + cell.y * occlusion.pyramidWidths[level] + cell.x] >= wide.nearest;
        } else if (inside) {
            found = max(found, searchPixel(cell, print));
        }
        found = steps == MOST_STEPS ? MAY_SHOW : found;
        if (open) {
            shift -= 2;
            cell = max(cell << 2, first >> shift);
        } else {
            // Rise while this is the last cell within its parent, and then move to the next.
            for (uint level = 0; level < PYRAMID_LEVELS; level++) {
                bool rises = shift < TOP && cell == min(cell | 3, last >> shift);
                cell >>= rises ? 2 : 0;
                shift += rises ? 2 : 0;
            }
            int siblings = shift < TOP ? 3 : 0xFFFFFF;
            bool rowEnds = cell.x == min(cell.x | siblings, last.x >> shift);
            cell = rowEnds ? ivec2(max(cell.x & ~siblings, first.x >> shift), cell.y + 1) : ivec2(cell.x + 1, cell.y);
        }
        searching = found != MAY_SHOW && cell.y <= last.y >> shift;
    }
    return found;
}
