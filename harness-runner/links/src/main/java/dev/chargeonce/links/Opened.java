package dev.chargeonce.links;

/** A link, and the name of its proxy in the control API. */
record Opened(Link link, String proxyName) {}
