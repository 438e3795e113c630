// Where a kernel finds the item that it runs as.
#pragma once

struct Triple {
    unsigned x, y, z;
};

struct Place {
    Triple thread, block, threads, blocks;
    void (*barrier)();
};
