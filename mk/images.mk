# The pictures of links that the docs and the paper use. Each shows the pair that its board expects.
.PHONY: images
images: $(BUILD)/llk ## Redraw the link pictures in docs/images
	@for board in docs/images/link-*.llk; do \
	    $(BUILD)/llk render $$board $$(awk '/^expect turns/ { print $$3, $$4 }' $$board) -o $${board%.llk}.svg || exit; \
	done
