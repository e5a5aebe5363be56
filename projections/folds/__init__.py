"""One small fold for each part of a campaign. A fold applies events: it never rolls or judges."""
