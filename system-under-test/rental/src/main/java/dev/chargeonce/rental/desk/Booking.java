package dev.chargeonce.rental.desk;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chargeonce.rental.support.Refusal;

/** What a customer asks for. With no saved card, the customer pays in the browser. */
record Booking(String bike, long price, String card) {
    static Booking parse(JsonNode json) {
        Booking booking = new Booking(
                json.path("bike").asText(""),
                json.path("price").asLong(),
                json.path("card").asText(""));
        if (booking.bike().isBlank() || booking.price() <= 0) {
            throw new Refusal(400, "A rental needs a bike and a price above zero");
        }
        return booking;
    }
}
