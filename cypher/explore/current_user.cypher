// Returns the name with which this connection logged in.
SHOW CURRENT USER YIELD user
RETURN user
