package dev.chargeonce.shop.messaging;

import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;

/** Answers every failed request with problem details. */
@RestControllerAdvice
class Problems extends ResponseEntityExceptionHandler {
    /** The commit may have happened with only its reply lost, so this promises nothing either way. */
    @ExceptionHandler({DataAccessException.class, TransactionException.class})
    ProblemDetail databaseFailed(RuntimeException e) {
        logger.warn("A request failed in the database: " + e);
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.SERVICE_UNAVAILABLE, "The outcome is unknown. Send the same request again.");
    }
}
