// Returns the community of each account in $ids. `central` ranks a community's central accounts from 1.
// Columns: user string, community string, label string, size integer, central integer
UNWIND $ids AS id
MATCH (u:User {id: id})-[m:MEMBER_OF {origin: 'graphrec'}]->(c:Community)
RETURN collect([id, c.id, c.label, c.size, m.central]) AS rows
