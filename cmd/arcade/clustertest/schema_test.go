package clustertest

import (
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func TestNodesStopWhenTheSchemaIsNoLongerTheirs(t *testing.T) {
	c := startCluster(t)
	testkit.Equal(t, c.sql(t, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`), 1)
	for _, node := range c.nodes {
		node.WaitFor(`(?m)^arcade: the database has changed under this node.*upgrade arcade`)
	}
}
