package dev.chargeonce.example.order;

import java.util.UUID;

public record OrderPlaced(UUID orderId, long amount, String card) {}
