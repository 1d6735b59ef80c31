/**
 * The TCP layer of the wire. A link is a port that leads to one server: client, toxics, relay, server. Faults reach a
 * link only through Toxiproxy's control API, served either here or by a real Toxiproxy in the link's path.
 */
@NullMarked
package dev.chargeonce.links;

import org.jspecify.annotations.NullMarked;
