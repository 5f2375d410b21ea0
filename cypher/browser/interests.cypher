// Interests of an account
// Draws what $user declares, and what a refresh mined or suggested for it. Derived edges carry their evidence.
// :param user => 'u001'
MATCH (u:User {id: $user})-[r:INTERESTED_IN]->(i:Interest)
RETURN u, r, i
