// The look-at of constrain.comp. internal/posing/lookat.go is the same on the CPU, and gives the reasons.

const float HALF_TURN = 3.14159265;

// The rotation about a unit axis. The series are exact to rounding for a little over half a turn.
vec4 about(vec3 axis, float angle) {
    float x = angle / 4, s = x * x;
    float sine = x * (1 - s / 6 * (1 - s / 20 * (1 - s / 42 * (1 - s / 72))));
    float cosine = 1 - s / 2 * (1 - s / 12 * (1 - s / 30 * (1 - s / 56 * (1 - s / 90))));
    return vec4(axis * (2 * sine * cosine), cosine * cosine - sine * sine);
}

// The angle of a unit vector. One step of Newton's method mends the GPU's own.
float angleOf(float sine, float cosine) {
    float rough = atan(sine, cosine);
    vec4 q = about(vec3(1, 0, 0), rough);
    return rough + sine * (q.w * q.w - q.x * q.x) - cosine * 2 * q.x * q.w;
}

float angleAbout(vec3 axis, vec3 from, vec3 to) {
    return angleOf(dot(cross(from, to), axis), dot(from, to));
}

// A turn is a nod, and then a yaw about the up vector.
struct Turn {
    vec4 nod;
    float yaw;
};

struct Gaze {
    vec3 axis;
    vec3 up;
    vec4 level; // stands the joint upright
    vec3 ahead; // its axis then
    vec3 heading;
    float yaw;  // from ahead to heading
    float room; // from that to straight behind, before any joint has turned
};

vec4 shareOf(Gaze g, Turn t, float share) {
    return multiplyRotations(about(g.up, t.yaw * share), nlerp(NO_TURN, t.nod, share));
}

void steer(inout Gaze g, vec3 to, bool again) {
    vec3 level = to - g.up * dot(to, g.up), wanted = safeNormalize(level);
    float behind = max(-dot(wanted, g.heading), 0);
    float share = again ? smoothstep(0, POLE_CONE, dot(level, g.heading)) : smoothstep(0, POLE_CONE * (1 + behind * behind), length(level));
    vec3 heading = direction(mix(g.heading, wanted, share), 1, g.heading);
    g.yaw += angleAbout(g.up, g.heading, heading);
    g.heading = heading;
}

Turn turnTo(Constraint c, Gaze g, vec3 to) {
    if ((c.flags & HAS_UP) == 0) {
        vec4 by = arc(g.axis, to, across(g.axis, vec3(0, 1, 0), vec3(0)));
        return Turn(by.w < c.more.y ? vec4(safeNormalize(by.xyz) * c.more.x, c.more.y) : by, 0);
    }
    vec4 pitch = arc(g.ahead, rotate(about(g.up, -g.yaw), to), cross(g.ahead, g.up));
    Turn t = Turn(sameHemisphere(multiplyRotations(pitch, g.level), NO_TURN), g.yaw);
    if (c.more.y > SLIGHT) {
        float largest = 2 * angleOf(c.more.x, c.more.y), nod = 2 * angleOf(length(t.nod.xyz), t.nod.w);
        float share = largest / max(length(vec2(nod, t.yaw)), max(largest, 1e-30)) * smoothstep(0, min(SEAM_BAND, HALF_TURN - largest), g.room);
        t = Turn(about(safeNormalize(t.nod.xyz), nod * share), t.yaw * share);
    }
    return t;
}

// Gives the joints above their shares of a turn, and returns the sum of those.
vec4 spread(Constraint c, Gaze g, Turn t) {
    int above = 0;
    for (int joint = links[c.joints.x].parent; joint >= c.joints.y; joint = links[joint].parent) {
        above++;
    }
    float unit = c.weight * smoothstep(0, SEAM_BAND, g.room) / ((above + 1) * (above + 2));
    vec4 whole = shareOf(g, t, unit * above * (above + 1)), reached = whole;
    for (int joint = links[c.joints.x].parent; above > 0; joint = links[joint].parent) {
        above--;
        vec4 before = shareOf(g, t, unit * above * (above + 1));
        turn(joint, multiplyRotations(inverseRotation(before), reached), 1);
        reached = before;
    }
    return whole;
}

void lookAt(Constraint c) {
    bool hasUp = (c.flags & HAS_UP) != 0;
    mat3x4 joint = world(c.joints.x);
    vec3 from = vec4(hasUp ? rotate(c.rotation, vec3(0, 0, 1)) : c.vector, 0) * joint, to = c.target - origin - positionOf(joint);
    if (length(from) == 0 || length(to) == 0) {
        return;
    }
    to = safeNormalize(to);
    Gaze g = Gaze(safeNormalize(from), c.vector, NO_TURN, vec3(0), vec3(0), 0, HALF_TURN);
    if (hasUp) {
        g.level = arc(across(g.axis, vec4(rotate(c.rotation, vec3(0, 1, 0)), 0) * joint, g.up), g.up, g.axis);
        g.heading = g.ahead = across(g.up, rotate(g.level, g.axis), vec3(0));
        steer(g, to, false);
        g.room -= abs(g.yaw);
    }
    Turn t = turnTo(c, g, to);
    vec4 done = NO_TURN;
    if ((c.flags & SPREADS) != 0) {
        done = spread(c, g, t);
        to = direction(c.target - origin - positionOf(world(c.joints.x)), 0, to);
        if (hasUp) {
            steer(g, to, true);
        }
        t = turnTo(c, g, to);
    }
    turn(c.joints.x, multiplyRotations(shareOf(g, t, c.weight), inverseRotation(done)), 1);
}
