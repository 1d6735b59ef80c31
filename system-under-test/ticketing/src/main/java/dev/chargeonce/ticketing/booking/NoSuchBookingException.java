package dev.chargeonce.ticketing.booking;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

/** Answers 404. */
public class NoSuchBookingException extends ResponseStatusException {
    private static final long serialVersionUID = 1L;

    public NoSuchBookingException() {
        super(HttpStatus.NOT_FOUND, "There is no such booking.");
    }
}
