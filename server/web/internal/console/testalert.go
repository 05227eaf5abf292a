package console

import "factflow/internal/watch"

// sendTestAlert tries each of a watch's receivers once, and shows how that went.
func (v *visit) sendTestAlert() error {
	name, err := watch.ParseName(v.PathValue("name"))
	if err != nil {
		return err
	}
	deliveries, err := v.app.Watches.SendTest(v.Context(), v.caller(), name)
	if err != nil {
		return err
	}
	return v.show("testalert", "Test alert of "+name, struct {
		Name       string
		Deliveries []watch.Delivery
	}{name, deliveries})
}
